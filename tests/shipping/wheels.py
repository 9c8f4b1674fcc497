"""Small packages for the tests: as wheels in a folder that pip takes for an index, or installed."""

from levelmill_bridge.shipping.parts.files import write_files, zipped


def package(name, version="1.0", *, tag="py3-none-any", needs=(), files=None, about=None):
    facts = [f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\nLicense: {name}'s terms"]
    texts = {
        "METADATA": "\n".join(facts + [f"Requires-Dist: {each}" for each in needs]),
        "WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n",
        **(about or {}),
    }
    info = f"{name}-{version}.dist-info"
    own = {f"{name}/__init__.py": f"BUILT_FOR = '{tag}'"} if files is None else files
    content = own | {f"{info}/{file}": text for file, text in texts.items()}
    content[f"{info}/RECORD"] = "".join(f"{file},,\n" for file in [*content, f"{info}/RECORD"])
    return {file: text.encode() for file, text in content.items()}


def publish(index, name, version="1.0", *, tag="py3-none-any", **options):
    content = zipped(package(name, version, tag=tag, **options))
    write_files(index, {f"{name}-{version}-{tag}.whl": content})


def only_this_index(index):
    index.mkdir(exist_ok=True)
    return {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": index.as_uri()}
