# The programs that a release needs to run, but for MongoDB. The versions are environment.yml's.
name: tinyhop
channels:
  - conda-forge
  - nodefaults
dependencies:
  - openjdk=25.0.2
  - redis-server=8.8.0
  - rabbitmq-server=4.2.5
  - erlang=27.3.4
  - nginx=1.31.1
