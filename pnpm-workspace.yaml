packages:
  - shared
  - server
  - client
  - test
engineStrict: true
verifyDepsBeforeRun: install
allowBuilds:
  esbuild: false
# It reads imports through the compiler's JavaScript API, which TypeScript 7 no longer has.
packageExtensions:
  dependency-cruiser:
    dependencies:
      typescript: ^5.9.3
overrides:
  # Its fifth release does not run on Node 22.12, and the import rules do not use it.
  watskeburt: ^4.2.3
