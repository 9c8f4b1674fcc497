"""The server that answers the add-on.

`session` speaks the protocol, with no I/O and no threads. `tcp` carries its bytes over sockets for
`child` and `embedded`, and `browser` serves it in Pyodide.
"""
