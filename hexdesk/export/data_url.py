"""Puts a file inside a page or an SVG."""

import base64


def data_url(media_type: str, file: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(file).decode()}"
