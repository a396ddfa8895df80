from gridhold_server.net.limits import Bucket


def test_a_bucket_allows_its_burst_and_then_its_rate():
    bucket = Bucket(rate=2, burst=3, now=0)
    assert [bucket.take(0) for _ in range(4)] == [True, True, True, False]
    assert [bucket.take(0.5), bucket.take(0.5)] == [True, False]
    assert sum(bucket.take(1000) for _ in range(10)) == 3
