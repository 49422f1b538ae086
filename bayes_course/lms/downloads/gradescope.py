"""`submission_<id>/<file>`, with `submission_metadata.yml` to say whose each folder is."""

import re
from typing import Any

import yaml

from ...errors import CourseError
from ..people import Person, split_name
from .upload import Known, Paths, Upload, Uploads

_METADATA = "submission_metadata.yml"
# It leaves every value as text, so an id keeps its leading zeros.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def read(paths: Paths, known: Known) -> Uploads:
    metadata = next((entry for entry, path in paths.items() if path == _METADATA), None)
    if metadata is None or metadata.file is None:
        return {}
    # An export may have YAML's mark for the end of a document between its submissions.
    text = re.sub(rb"(?m)^(\.\.\.|---)[ \r]*\n", b"", metadata.file.read_bytes())
    try:
        folders = {
            folder: (
                [_person(who, known) for who in about[":submitters"]],
                about.get(":created_at"),
            )
            for folder, about in yaml.load(text, _LOADER).items()
            if about.get(":submitters")
        }
    except (yaml.YAMLError, AttributeError, TypeError):
        raise CourseError(f"Gradescope's {_METADATA} cannot be read. Export it again.") from None
    uploads = {metadata: Upload(Person(), "")}
    for entry, path in paths.items():
        folder, _, name = path.partition("/")
        if folder in folders:
            (first, *partners), time = folders[folder]
            uploads[entry] = Upload(first, name or folder, str(time or ""), partners=(*partners,))
    return uploads


def _person(submitter: dict[str, Any], known: Known) -> Person:
    login = known.logins.get(submitter.get(":sid", "").casefold(), "")
    return Person(*split_name(submitter.get(":name", "")), login, submitter.get(":email", ""))
