"""Practice on the library, which the server offers when it is given no folder."""
