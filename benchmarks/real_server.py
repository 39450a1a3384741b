"""Tests `grow` and `few-shot` against a real llama.cpp server on this machine, with SmolLM2-135M-Instruct.

    python benchmarks/real_server.py FOLDER

It needs `llama-server` on the PATH, and the packages gguf and huggingface_hub. FOLDER keeps the model. That
model is too small to write a formulation, so this tests the protocol, not the yield.
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import milpkit
from milpkit_plugins.language.endpoint import Endpoint

MODEL, KEY, CONTEXT = "HuggingFaceTB/SmolLM2-135M-Instruct", "key-for-this-test", 4096
WAREHOUSES = Path(__file__).parent.parent / "examples/warehouses"


def convert(target: Path) -> None:
    """llama.cpp's packages come without its converter, and this one model needs little of it."""
    import gguf
    from huggingface_hub import snapshot_download
    from safetensors.torch import load_file

    files = ["*.json", "model.safetensors"]
    source = Path(snapshot_download(MODEL, local_dir=target.parent, allow_patterns=files))
    config, tokenizer = (json.loads((source / f"{n}.json").read_bytes()) for n in ("config", "tokenizer"))
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    writer = gguf.GGUFWriter(target, "llama")
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    vocabulary, special = tokenizer["model"]["vocab"], {token["id"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(sorted(vocabulary, key=vocabulary.get))
    kinds = gguf.TokenType
    writer.add_token_types([kinds.CONTROL if k in special else kinds.NORMAL for k in range(len(vocabulary))])
    gguf.SpecialVocab(source, load_merges=True).add_to_gguf(writer)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, tensor in load_file(source / "model.safetensors").items():
        if count := heads.get(name.split(".")[-2]):  # llama.cpp rotates neighbours, not halves.
            tensor = tensor.reshape(count, 2, -1, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)
        array = (tensor.half() if tensor.ndim == 2 else tensor.float()).numpy()
        writer.add_tensor(names.get_name(name, try_suffixes=[".weight"]), array)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


@contextmanager
def serving(model: Path) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    flags = ["--host", "127.0.0.1", "--port", port, "--api-key", KEY, "-c", CONTEXT, "-t", 1, "-np", 1]
    with subprocess.Popen(
        ["llama-server", "-m", model, *map(str, flags)], stderr=subprocess.DEVNULL
    ) as server:
        try:
            for _ in range(240):
                with suppress(OSError), urllib.request.urlopen(f"http://127.0.0.1:{port}/health"):
                    break
                time.sleep(0.5)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.terminate()


def refused(action: Callable[[], object], words: str) -> None:
    try:
        action()
    except milpkit.MilpkitError as error:
        assert words in str(error), error
        return print("Refused:", error)
    raise AssertionError(f"Expected an error about {words!r}.")


def check(url: str, scratch: Path) -> None:
    def ask(text: str, tokens: int):
        return Endpoint(url, "smol", tokens).ask([{"role": "user", "content": text}])

    os.environ |= {"OPENAI_API_KEY": "wrong", "MILPKIT_CACHE": str(scratch / "cache")}
    refused(lambda: ask("Hello", 5), "OPENAI_API_KEY")
    os.environ["OPENAI_API_KEY"] = KEY
    print(whole := ask("What is the capital of France? Answer in one sentence.", 200))
    assert whole.finish == "stop" and whole.text and not whole.estimated
    print(cut := ask("Tell a long story.", 5))
    assert (cut.finish, cut.completion_tokens) == ("length", 5)
    refused(lambda: ask("word " * 2 * CONTEXT, 5), "refused the request")

    spent = 0
    for budget in (3500, 7000):  # The second run resumes the first.
        print(
            result := milpkit.grow(
                scratch / "grown", endpoint=url, model="smol", max_tokens=120, budget=budget
            )
        )
        before, spent = spent, result["prompt_tokens"] + result["completion_tokens"]
        assert before < spent <= budget and not result["tokens_estimated"]
    assert not any(KEY in path.read_text() for path in (scratch / "grown").rglob("*.json"))

    settings = {"endpoint": url, "model": "smol", "examples": 0, "tries": 2, "max_tokens": 120}
    plugins = {"library": "few-shot", "options": {f"few-shot.{k}": v for k, v in settings.items()}}
    refused(lambda: milpkit.generate(WAREHOUSES, count=1, out=scratch / "run", **plugins), "2 tries")
    print("Passed.")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    if not (weights := Path(sys.argv[1], "model.gguf")).exists():
        convert(weights)
    with serving(weights) as address, tempfile.TemporaryDirectory() as folder:
        check(address, Path(folder))
