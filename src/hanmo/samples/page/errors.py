class PageError(Exception):
    """A page gives no samples. The message follows its name: what is wrong, and how to mend it."""


NO_WRITING = "shows no handwriting that hanmo can find; take a sharp photo that the page fills"
BLURRED = "is too blurred; take it again in good light, with the camera held still"
