from media_jobs.common.errors import ShotlockError


class ServerError(ShotlockError):
    """An embedded server can't be found, started or reached."""

    code = "PIPELINE_EMBEDDED_SERVER"
