# MongoDB for ./tinyhop. conda-forge's 8.0 and 8.3 for Linux are debug builds, which give up the
# processor inside every write: see docs/benchmark.md. Its 7.0 is a release build, and needs an
# older ICU than Java does, so it has an environment of its own.
name: tinyhop-mongodb
channels:
  - conda-forge
  - nodefaults
dependencies:
  - mongodb=7.0.34
  # An index records the version of ICU, and MongoDB refuses to start on it with another.
  - icu=75.1
