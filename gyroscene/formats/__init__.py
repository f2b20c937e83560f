"""Reading and writing files, and telling people what is wrong with them."""
