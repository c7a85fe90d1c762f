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
