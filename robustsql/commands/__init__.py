"""One module per command: its options, and the steps that it runs."""
