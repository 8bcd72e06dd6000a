/// The queues that the relays of one subscription share.
///
/// Operators call one another directly, both to subscribe and to send, so a chain of thousands would overflow the stack.
/// After `interval` operators or so comes a relay. The first relay that a call reaches makes it at once; later ones queue
/// it, and the first makes those calls before it returns. So one relay changes nothing. With more, values still arrive in
/// order and within the same outermost call, but an operator may go on before those far downstream have run.
@MainActor @usableFromInline final class Relay {
  @inlinable static var interval: UInt8 { 32 }

  fileprivate let connections: ReentrancyQueue = ReentrancyQueue()
  fileprivate let messages: ReentrancyQueue = ReentrancyQueue()
}

extension AnySignal {
  /// Connects directly, or through a relay if it is time for one. Anchors call it, which covers a chain that was built
  /// long, and so do operators that subscribe, which covers one that grows as it runs.
  @inlinable func connectAtAnyDepth(_ sink: Sink<Value, Failure>) {
    if sink.scope.operatorDepth < Relay.interval { connect(sink) } else { connectThroughRelay(sink) }
  }

  @usableFromInline func connectThroughRelay(_ sink: Sink<Value, Failure>) {
    let relay = sink.scope.relay ?? Relay()
    // The sinks retain one another too. This link is cut after those upstream, which end first.
    var downstream = Optional(sink)
    sink.scope.child { extendLifetime(downstream.take()) }

    let scope = sink.scope.child()
    scope.operatorDepth = 0
    scope.relay = relay
    @MainActor func pass(_ message: Message<Value, Failure>) {
      relay.messages.run { if let sink = downstream { sink.take(message) } }
    }
    let upstream = Sink<Value, Failure>(scope: scope) { value in
      pass(.value(value))
    } finish: { failure in
      scope.end()
      pass(.finish(failure))
    }
    relay.connections.run { if !scope.isEnded { start(upstream) } }
  }
}
