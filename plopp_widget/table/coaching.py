"""The requests of the coach: hints, reviews and second tries."""
