import pytest
import torch
from tokenizers import Tokenizer
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

from redolent import assets


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """Untrained, so that nothing is downloaded."""
    folder = tmp_path_factory.mktemp("encoder")
    tokenizer = Tokenizer.from_file(str(assets.MODEL / "tokenizer.json"))
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="[PAD]").save_pretrained(folder)
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}
    torch.manual_seed(0)
    config = BertConfig(**sizes, intermediate_size=64, initializer_range=0.2)
    BertModel(config).save_pretrained(folder)
    return str(folder)
