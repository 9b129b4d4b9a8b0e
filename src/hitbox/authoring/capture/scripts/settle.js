// Brings the page to rest, so that the boxes read and the pixels taken are of one moment.

function main() {
  for (const animation of document.getAnimations()) {
    const endless = animation.effect?.getComputedTiming().endTime === Infinity;
    if (endless || !animation.playbackRate) animation.pause();
    else animation.finish();
  }
}
