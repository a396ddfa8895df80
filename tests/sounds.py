import io
import wave


def wav(seconds, rate=8000):
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 1, rate, 0, "NONE", ""))
        sound.writeframes(bytes(96 + 64 * (at // 10 % 2) for at in range(round(seconds * rate))))
    return file.getvalue()
