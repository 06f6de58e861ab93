#!/usr/bin/env bash
# What `./tinyhop test` does. That script sources this one, and has the variables and the builds.
# shellcheck disable=SC2154

run_tests() {
  export CONSOLE_BROWSER=${CONSOLE_BROWSER:-$(type -P chromium || type -P chromium-browser || true)}
  case ${1:-} in
    --quick) maven --threads 2 test --projects '!deploy/release,!tests/connector-trial,!tests/system' -DexcludedGroups=slow "${@:2}" ;;
    --cluster) test_clusters "${@:2}" ;;
    --histories) test_histories "${@:2}" ;;
    --swarm) rehearse_swarm "${@:2}" ;;
    --engine) test_on_an_engine "${@:2}" ;;
    --upgrade) test_upgrades "${@:2}" ;;
    --fuzz) fuzz "${@:2}" ;;
    *) if [[ " $*" == *" -Dtest="* ]]; then test_named "$@"; else test_everything "$@"; fi ;;
  esac
}

test_everything() {
  check_scripts
  actionlint "$root"/.github/workflows/*.yml
  build_console
  npm --prefix "$console" run --silent lint
  maven --threads 2 -Plint verify "$@"
  [[ -n $CONSOLE_BROWSER ]] || echo "Skipped the console's journeys: there is no chromium on PATH, and CONSOLE_BROWSER names none."
}

# Checks every file that starts with a shell's #! line.
check_scripts() {
  find "$root" -mindepth 1 \( -name .git -o -name .tinyhop -o -name target -o -name node_modules \) -prune -o -type f \
    -exec awk 'FNR == 1 && /^#!.*[\/ ](ba)?sh$/ { print FILENAME } { nextfile }' {} + | tr '\n' '\0' | xargs -0 shellcheck
}

# Maven cannot tell a mistyped name from a module that lacks the test, so the names are looked up here.
test_named() {
  local argument patterns pattern methods method class files modules=
  for argument; do [[ $argument != -Dtest=* ]] || IFS=, read -ra patterns <<<"${argument#-Dtest=}"; done
  for pattern in ${patterns[@]+"${patterns[@]}"}; do
    [[ $pattern != !* ]] || continue
    class=${pattern%%#*} && class=${class%.java}
    files=$(cd "$root" && find ./*/src/test ./*/*/src/test -path "*/${class//.//}.java")
    [[ -n $files ]] || fail "There is no test $class."
    [[ $pattern != *#* ]] || IFS=+ read -ra methods <<<"${pattern#*#}"
    for method in ${methods[@]+"${methods[@]}"}; do
      # shellcheck disable=SC2086 # The paths are relative, and have no spaces.
      (cd "$root" && grep -qE "(void|Stream<Dynamic\w+>) ${method//\*/\\w*}\(" $files) || fail "$class has no test $method."
    done
    methods=()
    modules+=$(sed 's|^\./||; s|/src/test/.*|,|' <<<"$files" | tr -d '\n')
  done
  [[ -n $modules ]] || fail "-Dtest= names no test."
  [[ $modules != *tests/system,* ]] || build_what_changed
  maven --threads 2 test --also-make --projects "${modules%,}" "$@"
}

# In one JVM and in alphabetical order, so that the journeys run on what the failovers leave.
test_clusters() {
  for topology in replicated sharded; do
    test_named "-Dtinyhop.topology=$topology" -Dtinyhop.forks=1 '-Dtest=FailoverTest,io/tinyhop/journeys/*Test,!PublicUrlsTest' "$@"
  done
}

test_histories() {
  [[ ${1:-} =~ ^[1-9][0-9]{0,5}$ ]] || fail "./tinyhop test --histories needs a number from 1 to 999999."
  test_named -Dtest=ModelTest "-Dtinyhop.histories=$1" "${@:2}"
}

# conda-forge has no mongosh, which the stack's set-up job is written for. MongoDB publishes it on npm.
rehearse_swarm() {
  local tools=$root/tests/system/target/mongosh
  [[ -d $tools ]] || npm install --prefix "$tools" --loglevel error --ignore-scripts @mongosh/cli-repl@2.12.0 >&2
  PATH=$PATH:$tools/node_modules/.bin test_named -Dtinyhop.swarm=true -Dtest=SwarmRehearsalTest "$@"
}

# Never on the engine that happens to be there: the checks make it a swarm, and kill containers.
test_on_an_engine() {
  if [[ ${1:-} == --docker-host=?* ]]; then
    DOCKER_HOST=${1#*=} "$root/tests/engine/checks" "${@:2}"
  else
    build_what_changed
    "$root/tests/engine/guest" "$@"
  fi
}

# Each folder of samples names its release's commit.
test_upgrades() {
  local released=${TMPDIR:-/tmp}/tinyhop-released-$UID samples copy
  [[ -e $released ]] || mkdir -m 700 "$released"
  [[ -O $released && ! -L $released ]] || fail "$released belongs to someone else."
  for samples in "$root"/tests/system/src/test/resources/releases/*; do
    copy=$released/${samples##*/}
    [[ -d $copy ]] || git clone --quiet --no-checkout "$root" "$copy"
    git -C "$copy" checkout --quiet --detach "$(<"$samples/commit")"
  done
  test_named -Dtest=UpgradeTest "-Dtinyhop.released=$released" "$@"
}

fuzz() {
  maven --quiet package -DskipTests --also-make --projects link-service,redirect-service
  for artifact in jazzer jazzer-api; do
    maven --quiet --non-recursive dependency:copy "-Dartifact=com.code-intelligence:$artifact:0.30.0" -DoutputDirectory=tests/system/target/fuzz/lib
  done
  "$root/tests/system/fuzz" "$@"
}
