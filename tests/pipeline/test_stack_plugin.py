from django.conf import settings
from django.db import connection


def test_tests_run_in_a_private_home(stack):
    assert stack.home == settings.SHOTLOCK_HOME
    assert stack.redis.url == settings.CELERY_BROKER_URL


def test_the_database_folds_the_case_of_any_alphabet(db):
    with connection.cursor() as cursor:
        cursor.execute("SELECT lower('ZOË'), current_setting('server_encoding')")
        assert cursor.fetchone() == ("zoë", "UTF8")


def test_the_broker_comes_back_at_the_same_address(redis_server):
    url = redis_server.url
    redis_server.kill()
    assert not redis_server.answers()
    redis_server.start()
    assert redis_server.answers()
    assert redis_server.url == url
