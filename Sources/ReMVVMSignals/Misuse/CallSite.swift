/// The file and line of a caller. It holds no references, so a hot path passes it along for free.
@usableFromInline package struct CallSite: Sendable, CustomStringConvertible {
  @usableFromInline package let fileID: StaticString
  @usableFromInline package let line: UInt

  @inlinable package init(_ fileID: StaticString, _ line: UInt) {
    self.fileID = fileID
    self.line = line
  }

  @usableFromInline package var description: String { "\(fileID):\(line)" }
}
