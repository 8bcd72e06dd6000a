extension String {
  /// FNV-1a. Swift's own hash differs between processes.
  package var stableHash: String {
    String(utf8.reduce(0xCBF2_9CE4_8422_2325 as UInt64) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }, radix: 16)
  }
}
