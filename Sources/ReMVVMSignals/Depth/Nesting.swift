/// How deeply a signal's closure nests those of its inputs. It lets a signal of any depth be deallocated in a loop.
///
/// Each operator's closure retains its input. After `limit` levels the signal is moved into an anchor, which also knows
/// the nearest anchors upstream. So no release goes deeper than `limit`, and a shorter chain pays for no allocation.
@usableFromInline package struct Nesting {
  @inlinable static var limit: UInt8 { 32 }

  /// The most operators between the signal and a source or an anchor.
  @usableFromInline var levels: UInt8 = 0
  @usableFromInline var anchor: ReleaseAnchor?

  @inlinable init() {}

  /// The nesting of a closure that retains two signals.
  @usableFromInline func joined(with other: Nesting) -> Nesting {
    var joined = self
    joined.levels = max(levels, other.levels)
    if let second = other.anchor { joined.anchor = anchor.map { ReleaseAnchor(upstream: [$0, second]) } ?? second }
    return joined
  }
}

@usableFromInline class ReleaseAnchor {
  private var upstream: [ReleaseAnchor]

  init(upstream: [ReleaseAnchor]) {
    self.upstream = upstream
  }

  deinit {
    releaseWithoutRecursion(exchange(&upstream, with: [])) { $0.upstream }
  }
}

private final class SignalAnchor<Value, Failure: Error>: ReleaseAnchor {
  var signal: AnySignal<Value, Failure>?

  deinit {
    // Before the superclass's loop, which must find that nothing else retains the anchors upstream.
    signal = nil
  }
}

extension AnySignal {
  /// The same signal, moved into an anchor.
  @usableFromInline func anchored() -> AnySignal {
    let anchor = SignalAnchor<Value, Failure>(upstream: nesting.anchor.map { [$0] } ?? [])
    anchor.signal = self
    var anchored = AnySignal { [anchor] sink in if let signal = anchor.signal { signal.connectAtAnyDepth(sink) } }
    anchored.nesting.anchor = anchor
    return anchored
  }
}
