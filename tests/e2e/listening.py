"""Hearing what a page sends to the speakers."""

#: An init script. `loudest(pitch)` then gives that pitch's level in decibels, and `decoded` the seconds of
#: each sound that was decoded whole.
EARS = """
const connect = AudioNode.prototype.connect;
let ear;
AudioNode.prototype.connect = function (to, ...rest) {
  if (to instanceof AudioDestinationNode)
    connect.call(this, (ear = new AnalyserNode(this.context, { smoothingTimeConstant: 0 })));
  return connect.call(this, to, ...rest);
};
window.loudest = (pitch) => {
  if (!ear) return -Infinity;
  const levels = new Float32Array(ear.frequencyBinCount);
  ear.getFloatFrequencyData(levels);
  return levels[Math.round((pitch / ear.context.sampleRate) * ear.fftSize)];
};
const decode = BaseAudioContext.prototype.decodeAudioData;
window.decoded = [];
BaseAudioContext.prototype.decodeAudioData = async function (data) {
  const buffer = await decode.call(this, data);
  decoded.push(Math.round(buffer.duration));
  return buffer;
};
"""


def with_ears(page):
    page.add_init_script(EARS)
    page.reload()
    return page


def expect_heard(page, *pitches):
    page.wait_for_function("pitches => pitches.every(pitch => loudest(pitch) > -50)", arg=pitches)


def expect_unheard(page, *pitches):
    page.wait_for_function("pitches => pitches.every(pitch => loudest(pitch) < -70)", arg=pitches)
