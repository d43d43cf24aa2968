"""One table's logic: requests in, a view out."""
