"""Still pictures, from the standard library alone."""
