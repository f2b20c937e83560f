"""The Python that runs inside a web page, under Pyodide. It needs only NumPy. `web/` is the page's own script."""
