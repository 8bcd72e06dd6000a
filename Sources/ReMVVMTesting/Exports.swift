@_exported import ReMVVM
