from concurrent.futures import ThreadPoolExecutor

from gridhold_server.store import Bulletin


def test_each_process_gets_what_was_posted_since_it_started_once(store, connect):
    store.bulletins.post("chat", {"text": "early"})
    other = connect()
    long = Bulletin("chat", {"text": "안녕\0" * 5000})
    other.bulletins.post(long.kind, long.fields)
    assert other.bulletins.poll() == [long]
    assert store.bulletins.poll() == [Bulletin("chat", {"text": "early"}), long]
    assert store.bulletins.poll() == []


def test_none_is_missed_or_reordered_when_processes_post_at_once(store, connect):
    def post_many(other, name):
        for number in range(25):
            other.bulletins.post(name, {"number": number})

    heard = []
    with ThreadPoolExecutor(3) as pool:
        posters = [pool.submit(post_many, connect(), name) for name in "abc"]
        while not all(poster.done() for poster in posters):
            heard += store.bulletins.poll()
    heard += store.bulletins.poll()
    for name in "abc":
        assert [each.fields["number"] for each in heard if each.kind == name] == list(range(25))


def test_bulletins_last_a_minute_and_a_process_that_slept_longer_is_told(store, connect, wait):
    prompt, asleep = connect(), connect()
    store.bulletins.post("chat", {})
    wait(59)
    assert store.bulletins.poll() == prompt.bulletins.poll() == [Bulletin("chat", {})]
    wait(20)
    store.bulletins.poll()
    assert asleep.bulletins.poll() == [Bulletin("missed", {})]


def test_a_process_does_not_prune_what_it_has_yet_to_read(store, wait):
    store.bulletins.post("variable", {})
    wait(3600)
    assert store.bulletins.poll() == [Bulletin("variable", {})]
