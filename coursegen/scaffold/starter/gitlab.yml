# Checks every change, and publishes the default branch with GitLab Pages.
default:
  image: python:3.13
  before_script:
    - python -m pip install -r requirements.txt
  cache:
    key: coursegen
    paths: [.coursegen/, .cache/pip/]

variables:
  PIP_CACHE_DIR: $CI_PROJECT_DIR/.cache/pip

# No --run: it executes lessons' code, and every GitLab job holds a token and the project's variables.
check:
  stage: test
  script:
    - coursegen check
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH

pages:
  stage: deploy
  resource_group: pages
  script:
    - coursegen build --base-url "$CI_PAGES_URL" -o public
  artifacts:
    paths: [public]
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
