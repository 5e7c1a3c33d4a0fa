"""Saves a model in each of model2vec's storage forms, with model2vec's own vectors for texts.json beside each."""
import json
import sys
from pathlib import Path

from model2vec import StaticModel

source, out = sys.argv[1], Path(sys.argv[2])
texts = json.loads((out / "texts.json").read_text(encoding="utf-8"))
forms = {
    "float32": {"quantize_to": "float32"},
    "float16": {"quantize_to": "float16"},
    "int8": {"quantize_to": "int8"},
    "weights+mapping": {"vocabulary_quantization": 64},
}
for name, options in forms.items():
    StaticModel.from_pretrained(source, **options).save_pretrained(out / name)
    vectors = StaticModel.from_pretrained(out / name).encode(texts, normalize=True)
    vectors.astype("float32").tofile(out / name / "vectors.bin")
