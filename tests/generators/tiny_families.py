"""diffusers' own pipelines for newer families of models, each with a few thousand random weights."""

import string

import pytest

WIDTH = 16
TEXT = {"vocab_size": 64, "hidden_size": WIDTH, "intermediate_size": 8, "num_attention_heads": 2}
TRANSFORMER = {"num_layers": 1, "attention_head_dim": 16, "num_attention_heads": 1}
VAE = {
    "block_out_channels": (4,) * 4,
    "down_block_types": ("DownEncoderBlock2D",) * 4,
    "up_block_types": ("UpDecoderBlock2D",) * 4,
    "layers_per_block": 1,
    "norm_num_groups": 2,
    "latent_channels": 4,
}


def build_family(name, folder):
    diffusers = pytest.importorskip("diffusers", reason="the diffusers extra is not installed")
    import torch
    import transformers

    torch.manual_seed(0)
    parts = {"Flux": _flux, "FluxKontext": _flux, "Flux2": _flux2, "QwenImage": _qwen, "PixArtSigma": _pixart}
    defaults = {"scheduler": diffusers.FlowMatchEulerDiscreteScheduler(), "tokenizer": _tokenizer()}
    getattr(diffusers, f"{name}Pipeline")(**defaults | parts[name](diffusers, transformers)).save_pretrained(
        folder
    )
    return str(folder)


def _tokenizer():
    """One token for each letter."""
    from tokenizers import Tokenizer, models
    from transformers import PreTrainedTokenizerFast

    vocabulary = {token: n for n, token in enumerate(["?", "_", " ", *string.ascii_lowercase])}
    letters = Tokenizer(models.BPE(vocabulary, merges=[], unk_token="?"))
    return PreTrainedTokenizerFast(tokenizer_object=letters, pad_token="_", model_max_length=77)


def _t5(transformers):
    config = transformers.T5Config(vocab_size=64, d_model=WIDTH, d_kv=4, d_ff=8, num_layers=1, num_heads=2)
    return transformers.T5EncoderModel(config)


def _flux(diffusers, transformers):
    clip = transformers.CLIPTextConfig(**TEXT, num_hidden_layers=1, bos_token_id=0, eos_token_id=1)
    return {
        "text_encoder": transformers.CLIPTextModel(clip),
        "text_encoder_2": _t5(transformers),
        "tokenizer_2": _tokenizer(),
        "vae": diffusers.AutoencoderKL(**VAE, shift_factor=0.0),
        "transformer": diffusers.FluxTransformer2DModel(
            **TRANSFORMER,
            in_channels=16,
            num_single_layers=1,
            joint_attention_dim=WIDTH,
            pooled_projection_dim=WIDTH,
            axes_dims_rope=(4, 4, 8),
            guidance_embeds=True,
        ),
    }


def _flux2(diffusers, transformers):
    pytest.importorskip("torchvision", reason="FLUX.2's processor needs torchvision")
    config = transformers.Mistral3Config(
        # The pipeline reads layers 10, 20 and 30.
        text_config=TEXT | {"model_type": "mistral", "num_hidden_layers": 30, "num_key_value_heads": 2},
        vision_config=TEXT | {"model_type": "pixtral", "num_hidden_layers": 1},
    )
    return {
        "text_encoder": transformers.Mistral3ForConditionalGeneration(config),
        "tokenizer": transformers.PixtralProcessor(
            transformers.PixtralImageProcessor(),
            _tokenizer(),
            chat_template="{{ messages[-1].content[0].text }}",
        ),
        "vae": diffusers.AutoencoderKLFlux2(**VAE),
        "transformer": diffusers.Flux2Transformer2DModel(
            **TRANSFORMER,
            in_channels=16,
            num_single_layers=1,
            joint_attention_dim=3 * WIDTH,
            axes_dims_rope=(4, 4, 4, 4),
        ),
    }


def _qwen(diffusers, transformers):
    rope = {"rope_type": "default", "mrope_section": [1, 1, 2], "rope_theta": 1e6}
    config = transformers.Qwen2_5_VLConfig(
        text_config=TEXT | {"num_hidden_layers": 1, "num_key_value_heads": 2, "rope_parameters": rope},
        vision_config={"depth": 1, "hidden_size": 8, "intermediate_size": 8, "num_heads": 2}
        | {"out_hidden_size": WIDTH},
    )
    return {
        "text_encoder": transformers.Qwen2_5_VLForConditionalGeneration(config),
        "vae": diffusers.AutoencoderKLQwenImage(
            base_dim=4, z_dim=4, num_res_blocks=1, latents_mean=[0.0] * 4, latents_std=[1.0] * 4
        ),
        "transformer": diffusers.QwenImageTransformer2DModel(
            **TRANSFORMER, in_channels=16, out_channels=4, joint_attention_dim=WIDTH, axes_dims_rope=(8, 4, 4)
        ),
    }


def _pixart(diffusers, transformers):
    return {
        "scheduler": diffusers.DDIMScheduler(),
        "text_encoder": _t5(transformers),
        "vae": diffusers.AutoencoderKL(**VAE),
        "transformer": diffusers.PixArtTransformer2DModel(
            **TRANSFORMER, sample_size=32, cross_attention_dim=16, caption_channels=WIDTH
        ),
    }
