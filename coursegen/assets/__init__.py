"""The files that lessons use: finding them, and making what is published of them."""
