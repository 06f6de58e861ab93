package io.tinyhop.auth.accounts;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import io.quarkus.runtime.Quarkus;
import io.quarkus.scheduler.Scheduled;
import io.tinyhop.domains.Domains;
import io.tinyhop.service.background.OutlastsOutages;
import io.tinyhop.service.problems.ProblemType;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;
import org.jboss.logging.Logger;

/** Stops the service if anyone could sign up and so follow the links that are for staff. */
@Readiness
@Singleton
public class StaffGuard implements HealthCheck {
  private static final Logger LOG = Logger.getLogger(StaffGuard.class);

  private final Domains domains;
  private volatile boolean isSafe;

  StaffGuard(AccountSettings settings, Domains domains) {
    this.domains = domains;
    isSafe = settings.signUp() == AccountSettings.SignUp.CLOSED;
  }

  /** Before an account is made for whoever asks. */
  public void require() {
    if (!isSafe && domains.anyForStaff()) {
      LOG.fatal(
          "A domain is for staff only, and TINYHOP_SIGNUP is open, so anyone could become staff. Set it to closed.");
      Quarkus.asyncExit(1);
      throw ProblemType.SIGN_UP_CLOSED.because("Ask an admin of this server for an account.");
    }
    isSafe = true;
  }

  @Scheduled(every = "1s", concurrentExecution = SKIP)
  @OutlastsOutages
  void checkOnceMongoDbAnswers() {
    require();
  }

  @Override
  public HealthCheckResponse call() {
    return HealthCheckResponse.named("sign-up").status(isSafe).build();
  }
}
