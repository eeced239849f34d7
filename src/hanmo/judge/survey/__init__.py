"""The Turing test of Xu et al. (2009): can people tell imitations from the real thing?"""
