"""A campaign that has a picture of its own."""

import json
from io import BytesIO

from PIL import Image

from hexdesk.files.storage.assets import add_asset, assets_folder
from tests.files.campaigns import handwritten_file


def png(colour):
    stream = BytesIO()
    Image.new("RGB", (32, 32), colour).save(stream, "PNG")
    return stream.getvalue()


OAK = png("#ff00ff")


def illustrated(folder):
    """The campaign's file, and the picture that its site, terrain and underlay show."""
    file, source = folder / "Vale.hexdesk.json", folder / "oak.png"
    source.write_bytes(OAK)
    name = add_asset(assets_folder(file), source)
    source.unlink()
    campaign = json.loads(handwritten_file(parties=[{"at": "2,1", "members": [{"name": "Ana"}]}]))
    campaign["terrains"] = [{"id": "grove", "name": "Grove", "like": "forest", "image": name}]
    campaign["maps"][0]["sites"] = [{"at": "1,1", "name": "Old Oak", "image": name}]
    campaign["maps"][0]["underlay"] = {"image": name, "opacity": 10}
    file.write_text(json.dumps(campaign))
    return file, assets_folder(file) / name
