"""The explorer: a store in the browser, and as a JSON API. It needs the extra of that name."""
