"""Quality models as files: a NumPy archive of JSON and arrays, from which no code is ever run."""

import io
import json
import zipfile
import zlib
from collections.abc import Collection, Mapping
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any, cast

import numpy as np

from ontogen.errors import ModelError
from ontogen.extractors.quality.classifier import Calibration, Classifier
from ontogen.extractors.quality.model import PaperModel
from ontogen.files import replacing
from ontogen.options import Language

QualityModel = Mapping[Language, Classifier | PaperModel]

DEFAULT_MODEL = Path(__file__).parent / "data" / "default.npz"
# The version also stands for the features, the cue notation and the encoders that the weights fit.
VERSION = 1
_FORMAT = "ontogen quality model"
_ARRAYS = ("feature_weights", "vector_weights", "bias")
_DESCRIBED = ("method", "qualities", "cues", "features", "calibration", "threshold")
_MOST_MEGABYTES = 500


def save_model(model: QualityModel, path: Path) -> None:
    with replacing(path) as draft:
        draft.write_bytes(packed_model(model))


def packed_model(model: QualityModel) -> bytes:
    kinds = {}
    entries: dict[str, Any] = {}
    for language, part in sorted(model.items()):
        if isinstance(part, PaperModel):
            kinds[language] = "fsknn"
            entries[language] = _packed(asdict(part))
        else:
            kinds[language] = "linear"
            entries[language] = _packed({name: getattr(part, name) for name in _DESCRIBED})
            for name in _ARRAYS:
                entries[f"{language}.{name}"] = getattr(part, name).round(2).astype("<f2")
    header = _packed({"format": _FORMAT, "version": VERSION, "languages": kinds})
    np.savez_compressed(file := io.BytesIO(), header=header, allow_pickle=False, **entries)
    return file.getvalue()


def load_model(path: Path, languages: Collection[Language]) -> QualityModel:
    """Return the parts for those of `languages` that the model has."""
    try:
        with zipfile.ZipFile(path) as packed:
            if sum(entry.file_size for entry in packed.infolist()) > _MOST_MEGABYTES << 20:
                raise ModelError(f"{path} unpacks to more than {_MOST_MEGABYTES} MB.")
        with np.load(path, allow_pickle=False) as archive:
            header = _unpacked(archive["header"])
            if header["format"] != _FORMAT:
                raise ValueError(header["format"])
            if header["version"] > VERSION:
                raise ModelError(f"{path} was trained with a later ontogen. Upgrade to use it.")
            return {
                language: _load_part(archive, language, header["languages"][language])
                for language in sorted(languages)
                if language in header["languages"]
            }
    except OSError as error:
        raise ModelError(f"Cannot read the quality model {path}: {error.strerror}.") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError) as error:
        raise ModelError(
            f"{path} is no quality model, or is damaged. `ontogen train` writes one."
        ) from error


@cache
def default_classifier(language: Language) -> Classifier:
    return cast(Classifier, load_model(DEFAULT_MODEL, [language])[language])


def _load_part(archive: Any, language: Language, kind: str) -> Classifier | PaperModel:
    fields = _unpacked(archive[language])
    if kind == "fsknn":
        return PaperModel(**fields)
    fields |= {name: archive[f"{language}.{name}"].astype(float) for name in _ARRAYS}
    if fields["feature_weights"].shape != (len(fields["features"]), len(fields["qualities"])):
        raise ValueError("The weights do not fit the features.")
    return Classifier(language, **fields | {"calibration": Calibration(*fields["calibration"])})


def _packed(value: object) -> Any:
    return np.frombuffer(json.dumps(value, ensure_ascii=False).encode(), np.uint8)


def _unpacked(array: Any) -> Any:
    return json.loads(array.tobytes())
