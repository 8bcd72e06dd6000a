import Foundation

/// A slice's value that is waiting to be saved. It is encoded when a write first needs it, and the bytes are cached.
@MainActor final class PendingSlice {
  private enum Stage {
    case value(encode: @MainActor (BlockingQueue) async throws -> Data)
    case encoded(Data)
  }

  private var stage: Stage

  init(_ encode: @escaping @MainActor (BlockingQueue) async throws -> Data) {
    stage = .value(encode: encode)
  }

  init(encoded data: Data) {
    stage = .encoded(data)
  }

  var encoded: Data? {
    if case .encoded(let data) = stage { data } else { nil }
  }

  func data(using queue: BlockingQueue) async throws -> Data {
    switch stage {
    case .encoded(let data):
      return data
    case .value(let encode):
      let data = try await encode(queue)
      stage = .encoded(data)
      return data
    }
  }
}
