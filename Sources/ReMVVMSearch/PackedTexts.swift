/// A list of texts that lie end to end in blocks, so that a search reads memory in order, and an edit moves one block's
/// bytes.
struct PackedTexts {
  /// Never empty.
  private struct Block {
    /// The texts, and then a `Chunk` of padding.
    var bytes: [UInt8] = [UInt8](repeating: 0, count: Chunk.scalarCount)
    var lengths: [Int] = []

    init() {}

    init(texts: ArraySlice<UInt8>, lengths: ArraySlice<Int>) {
      bytes.insert(contentsOf: texts, at: 0)
      self.lengths = Array(lengths)
    }

    func start(of index: Int) -> Int {
      index == lengths.count ? bytes.count - Chunk.scalarCount : lengths[..<index].reduce(0, +)
    }

    /// Looks for the word's first and last bytes at a chunk of places at once, and compares the rest only where both are.
    func narrow(_ verdicts: inout [Bool], from firstPosition: Int, to word: [UInt8]) {
      let (first, last) = (Chunk(repeating: word[0]), Chunk(repeating: word[word.count - 1]))
      // Safe: each chunk starts within a text, so at worst it ends in the padding.
      bytes.withUnsafeBytes { bytes in
        func hasWord(from textStart: Int, through lastPlace: Int) -> Bool {
          var start = textStart
          while start <= lastPlace {
            let firsts = bytes.loadUnaligned(fromByteOffset: start, as: Chunk.self)
            let lasts = bytes.loadUnaligned(fromByteOffset: start + word.count - 1, as: Chunk.self)
            let candidates = (firsts .== first) .& (lasts .== last)
            if any(candidates) {
              for place in start...min(start + Chunk.scalarCount - 1, lastPlace) where candidates[place - start] {
                if word.indices.allSatisfy({ bytes[place + $0] == word[$0] }) { return true }
              }
            }
            start += Chunk.scalarCount
          }
          return false
        }
        var start = 0
        for (position, length) in zip(firstPosition..., lengths) {
          if verdicts[position] { verdicts[position] = hasWord(from: start, through: start + length - word.count) }
          start += length
        }
      }
    }
  }

  private typealias Chunk = SIMD16<UInt8>

  private static let blockSize: Int = 512

  private var blocks: [Block] = []
  private(set) var count: Int = 0

  mutating func insert(_ text: [UInt8], at position: Int) {
    if position == count, blocks.last?.lengths.count ?? .max >= Self.blockSize { blocks.append(Block()) }
    let (block, index) =
      position == count ? (blocks.count - 1, blocks[blocks.count - 1].lengths.count) : locate(position)
    let start = blocks[block].start(of: index)
    blocks[block].bytes.insert(contentsOf: text, at: start)
    blocks[block].lengths.insert(text.count, at: index)
    count += 1
    guard blocks[block].lengths.count == 2 * Self.blockSize else { return }
    let (full, middle) = (blocks[block], blocks[block].start(of: Self.blockSize))
    blocks[block...block] = [
      Block(texts: full.bytes[..<middle], lengths: full.lengths[..<Self.blockSize]),
      Block(texts: full.bytes[middle...].dropLast(Chunk.scalarCount), lengths: full.lengths[Self.blockSize...]),
    ]
  }

  mutating func remove(at position: Int) {
    let (block, index) = locate(position)
    let start = blocks[block].start(of: index)
    let length = blocks[block].lengths.remove(at: index)
    blocks[block].bytes.removeSubrange(start..<start + length)
    if blocks[block].lengths.isEmpty { blocks.remove(at: block) }
    count -= 1
  }

  /// Clears the verdict of each text that lacks the word, which must not be empty.
  func narrow(_ verdicts: inout [Bool], to word: [UInt8]) {
    var position = 0
    for block in blocks {
      block.narrow(&verdicts, from: position, to: word)
      position += block.lengths.count
    }
  }

  private func locate(_ position: Int) -> (block: Int, index: Int) {
    var (block, index) = (0, position)
    while index >= blocks[block].lengths.count {
      index -= blocks[block].lengths.count
      block += 1
    }
    return (block, index)
  }
}
