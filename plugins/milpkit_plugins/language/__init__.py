"""What `grow` and the `few-shot` library share: the endpoint, and every word that is sent to it."""
