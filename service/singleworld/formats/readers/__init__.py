"""One format a file. A reader says whether it `recognises` a text, and `read`s it into a draft."""
