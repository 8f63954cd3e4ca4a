"""Celery, and the timing of leases and retries."""

from pipeline import environment as env
from pipeline.redis_url import broker_url

#: A running job goes back to the queue when its worker has been silent for this long.
SHOTLOCK_LEASE_SECONDS = env.number("SHOTLOCK_LEASE_SECONDS", 15)
#: How often a worker renews its lease, stores progress and looks for a cancel.
SHOTLOCK_HEARTBEAT_SECONDS = env.number("SHOTLOCK_HEARTBEAT_SECONDS", 0.5)
SHOTLOCK_SWEEP_SECONDS = env.number("SHOTLOCK_SWEEP_SECONDS", 1)
SHOTLOCK_MAX_ATTEMPTS = int(env.number("SHOTLOCK_MAX_ATTEMPTS", 3))
#: The wait after a first failure. It doubles with each further one.
SHOTLOCK_BACKOFF_SECONDS = env.number("SHOTLOCK_BACKOFF_SECONDS", 5)
#: The longest that one attempt may take.
SHOTLOCK_TIMEOUT_SECONDS = env.number("SHOTLOCK_TIMEOUT_SECONDS", 2 * 3600)
#: How long jobs wait for a generator that is down, before they fail.
SHOTLOCK_OUTAGE_SECONDS = env.number("SHOTLOCK_OUTAGE_SECONDS", 12 * 3600)
#: How long a prompt waits to be adopted on a server that is down, before its job runs on another.
SHOTLOCK_SERVER_GONE_SECONDS = env.number("SHOTLOCK_SERVER_GONE_SECONDS", 60)
#: The shortest time without progress after which a server is set aside.
SHOTLOCK_SERVER_STUCK_SECONDS = env.number("SHOTLOCK_SERVER_STUCK_SECONDS", 30)
#: How long a stored file may take to land, before the sweeper takes its writer for dead.
SHOTLOCK_LOOSE_FILE_SECONDS = env.number("SHOTLOCK_LOOSE_FILE_SECONDS", 900)
SHOTLOCK_MAX_QUEUED_JOBS = int(env.number("SHOTLOCK_MAX_QUEUED_JOBS", 50_000))
SHOTLOCK_MAX_FILE_BYTES = int(env.number("SHOTLOCK_MAX_FILE_MB", 500) * 1024 * 1024)

#: Queues for the jobs that use no back end.
SHOTLOCK_SERVICE_QUEUES = ["exports", "refinements"]

#: It holds no jobs, so the Queue page and the metrics leave it out.
SHOTLOCK_WEBHOOK_QUEUE = "webhooks"
#: The longest that one try at a delivery may take, from connecting to the end of the answer.
SHOTLOCK_WEBHOOK_TIMEOUT_SECONDS = env.number("SHOTLOCK_WEBHOOK_TIMEOUT_SECONDS", 10)
SHOTLOCK_WEBHOOK_KEEP_DAYS = env.number("SHOTLOCK_WEBHOOK_KEEP_DAYS", 30)

# Like DATABASE_URL's, the fallback reaches no server.
CELERY_BROKER_URL = broker_url(env.text("REDIS_URL", "redis+socket:///REDIS_URL-is-not-set"))
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True

# A publish to a dead or frozen broker must fail fast. The job row is the truth, and the sweeper
# publishes it later. A result backend would be a second record of the job, and blocks when Redis is down.
CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0, "socket_timeout": 0.7, "socket_connect_timeout": 0.7}
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_IGNORE_RESULT = True

# Messages are acknowledged early, as by default: the lease, not redelivery, covers a worker's death.
# Nor need Redis track them until then, as the sweeper replaces a lost one. Doing so crashes a worker that has
# one in hand when Redis dies.
CELERY_BROKER_TRANSPORT_OPTIONS["ack_emulation"] = False
CELERY_WORKER_DISABLE_PREFETCH = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
# Celery keeps a killed process's place empty while it waits for a result, and there never is one.
CELERY_WORKER_LOST_WAIT = 0.1

# Celery would otherwise reconnect to the database for every task. It has no documented setting for that.
CELERY_DB_REUSE_MAX = 1000
