"""The formats that collections of documents come in. Each reader streams one."""
