"""Reads ComfyUI's verdicts: why it rejected a prompt, and how a finished one ended."""

from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from media_jobs.backends.orders import Medium

SUFFIXES = {Medium.IMAGE: {".png", ".jpg", ".jpeg", ".webp"}, Medium.VIDEO: {".mp4", ".webm"}}


@dataclass(frozen=True)
class File:
    node: str
    name: str
    subfolder: str


@dataclass(frozen=True)
class Entry:
    """A finished prompt, as /history has it."""

    record: dict[str, Any]

    @property
    def graph(self) -> Any:
        match self.record:
            case {"prompt": [_, _, graph, *_]}:
                return graph
        return None

    @property
    def failure(self) -> str | None:
        """An error and an interruption have the same status. Only the messages tell them apart."""
        status = _mapping(self.record.get("status"))
        if status.get("status_str") == "success":
            return None
        for message in _items(status.get("messages")):
            match message:
                case ["execution_error", {"node_id": node, "exception_message": reason} as details]:
                    return f"ComfyUI failed at node {node} ({details.get('node_type')}): {reason}"
                case ["execution_interrupted", _]:
                    return "Someone interrupted the prompt on the ComfyUI server."
        return "ComfyUI reported a failure, and gave no reason."

    @property
    def seconds(self) -> float | None:
        """From its start to its end, by the server's clock."""
        stamps = []
        for message in _items(_mapping(self.record.get("status")).get("messages")):
            match message:
                case [_, {"timestamp": int(milliseconds)}]:
                    stamps.append(milliseconds)
        return (max(stamps) - min(stamps)) / 1000 if len(stamps) > 1 else None

    def files(self, medium: Medium) -> list[File]:
        """The saved files, without previews. Nodes list them under any key: a video is often in "images"."""
        files = []
        for node, output in _mapping(self.record.get("outputs")).items():
            for item in (item for listed in _mapping(output).values() for item in _items(listed)):
                match item:
                    case {"filename": str(name), "type": "output"}:
                        files.append(File(node, name, str(item.get("subfolder") or "")))
        return [file for file in files if PurePosixPath(file.name).suffix.lower() in SUFFIXES[medium]]


def describe_rejection(answer: dict[str, Any]) -> str:
    faults = [
        f"Node {node_id} ({node.get('class_type')}): {_describe(error)}"
        for node_id, node in _mapping(answer.get("node_errors")).items()
        for error in _items(_mapping(node).get("errors"))
    ]
    return "; ".join(faults) or _describe(answer.get("error"))


def _describe(error: Any) -> str:
    match error:
        case {"message": message, "details": details} if details:
            return f"{message} ({details})"
        case {"message": message}:
            return str(message)
    return str(error or "It gave no reason.")


def _mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []
