"""From a picture of a page to its labelled characters."""
