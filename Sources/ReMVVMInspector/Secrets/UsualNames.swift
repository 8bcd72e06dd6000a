/// The names that are hidden without being asked for.
enum UsualNames {
  static let all: [String] = [
    "accesskey", "apikey", "authheader", "authorization", "bearer", "cardnumber", "cookie", "credential", "cvc", "cvv",
    "encryptionkey", "jwt", "mnemonic", "otp", "pass", "passcode", "passphrase", "passwd", "password", "pin",
    "privatekey",
    "pwd", "recoverycode", "secret", "sessionid", "ssn", "token", "verificationcode",
  ]

  /// Whether `name` contains one of `usual`. The shorter that is, the more likely by chance, so the stricter the match:
  /// `passwordhash` and `accesstokens` match, but `secretary` and `spin` do not.
  static func occur(_ usual: [String], in name: String) -> Bool {
    let words = words(of: name)
    let joined = words.joined()
    let endings = words.indices.lazy.map { words[...$0].joined() }
    return usual.contains { usual in
      guard joined.contains(usual) else { return false }
      return switch usual.count {
      case ...4: words.contains(usual)
      case ...7: endings.contains { $0.hasSuffix(usual) || $0.hasSuffix(usual + "s") }
      default: true
      }
    }
  }

  /// In lower case. `userPINCode` and `user_pin_code2` both give `user`, `pin` and `code`.
  private static func words(of name: String) -> [String] {
    let characters = Array(name)
    var spaced = ""
    for (index, character) in characters.enumerated() {
      let neighbours = characters[max(index - 1, 0)...min(index + 1, characters.count - 1)]
      if character.isUppercase, neighbours.contains(where: \.isLowercase) { spaced.append(" ") }
      spaced.append(character)
    }
    return spaced.lowercased().split { !$0.isLetter }.map(String.init)
  }
}
