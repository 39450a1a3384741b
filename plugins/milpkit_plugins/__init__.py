"""The default plugins. They use only what any other plugin may use."""
