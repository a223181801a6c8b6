"""Downloads a dense Granite 4 model and writes it as the 8-bit GGUF file that llama.cpp loads.

llama.cpp's own converter is not in its conda-forge package, and needs PyTorch.
Usage: granite-to-gguf.py MODEL OUTPUT. The exit status is 3 if the model cannot be downloaded.
"""

import json
import sys
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import snapshot_download

LAYER_TENSORS = {
    "input_layernorm": "attn_norm",
    "post_attention_layernorm": "ffn_norm",
    "self_attn.v_proj": "attn_v",
    "self_attn.o_proj": "attn_output",
    "shared_mlp.output_linear": "ffn_down",
}


def read_weights(file):
    """The tensors of a safetensors file of bfloat16, a type that NumPy lacks: it is a float32's upper half."""
    data = np.memmap(file, mode="r")
    start = 8 + int(data[:8].view("<u8")[0])
    header = json.loads(bytes(data[8:start]))

    def weight(name):
        entry = header[f"model.{name}.weight"]
        first, last = entry["data_offsets"]
        halves = data[start + first : start + last].view("<u2")
        return (halves.astype("<u4") << 16).view("<f4").reshape(entry["shape"])

    return weight


def interleaved(rows, heads):
    """llama.cpp rotates neighbouring rows of a head, where the checkpoint rotates its two halves."""
    return rows.reshape(heads, 2, -1, rows.shape[1]).swapaxes(1, 2).reshape(rows.shape)


def tensors(weight, config):
    yield "token_embd", weight("embed_tokens")
    yield "output_norm", weight("norm")
    for index in range(config["num_hidden_layers"]):
        layer, block = f"layers.{index}", f"blk.{index}"
        for theirs, ours in LAYER_TENSORS.items():
            yield f"{block}.{ours}", weight(f"{layer}.{theirs}")
        yield f"{block}.attn_q", interleaved(weight(f"{layer}.self_attn.q_proj"), config["num_attention_heads"])
        yield f"{block}.attn_k", interleaved(weight(f"{layer}.self_attn.k_proj"), config["num_key_value_heads"])
        gate, up = np.split(weight(f"{layer}.shared_mlp.input_linear"), 2)
        yield f"{block}.ffn_gate", gate
        yield f"{block}.ffn_up", up


def add_shape(writer, config):
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["shared_intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_attention_scale(config["attention_multiplier"])
    writer.add_embedding_scale(config["embedding_multiplier"])
    writer.add_residual_scale(config["residual_multiplier"])
    writer.add_logit_scale(config["logits_scaling"])


def add_tokenizer(writer, folder):
    tokenizer = json.loads((folder / "tokenizer.json").read_text())
    tokens = {id: (text, gguf.TokenType.NORMAL) for text, id in tokenizer["model"]["vocab"].items()}
    for added in tokenizer["added_tokens"]:
        kind = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
        tokens[added["id"]] = (added["content"], kind)
    texts, kinds = zip(*(tokens[id] for id in range(len(tokens))))
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("dbrx")
    writer.add_token_list(list(texts))
    writer.add_token_types([int(kind) for kind in kinds])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)


def main(model, output):
    try:
        folder = Path(snapshot_download(model))
    except Exception as error:
        print(f"{model} cannot be downloaded: {error}", file=sys.stderr)
        sys.exit(3)
    config = json.loads((folder / "config.json").read_text())
    partial = Path(f"{output}.partial")
    writer = gguf.GGUFWriter(partial, "granite")
    writer.add_name(model)
    add_shape(writer, config)
    add_tokenizer(writer, folder)
    for name, values in tensors(read_weights(folder / "model.safetensors"), config):
        kind = gguf.GGMLQuantizationType.Q8_0 if values.ndim == 2 else gguf.GGMLQuantizationType.F32
        writer.add_tensor(f"{name}.weight", gguf.quantize(values, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    partial.rename(output)


main(*sys.argv[1:])
