"""The exercises of the two lessons."""
