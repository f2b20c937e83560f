"""Has the Python that runs inside a web page, under Pyodide. It needs only NumPy. The page's script is in `web/`."""
