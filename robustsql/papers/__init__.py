"""The experiments of the papers that robustsql implements."""
