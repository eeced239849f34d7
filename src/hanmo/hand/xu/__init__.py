"""Xu, Jiang, Jin, Lau and Pan (2009): the writer's own strokes, in the writer's own layouts.

[R] marks our reconstruction of something that the article leaves open.
"""
