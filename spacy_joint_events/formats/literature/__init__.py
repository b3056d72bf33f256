"""The formats that papers come in. Each reader streams one."""
