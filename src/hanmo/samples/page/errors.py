class PageError(Exception):
    """A page gives no samples. The message follows its name: what is wrong, and how to mend it."""


NO_WRITING = "shows no Chinese writing that hanmo can find; take a sharp photo that the page fills"
OTHER_WORDING = "does not say what its wording says; give the text of this page, or none"
