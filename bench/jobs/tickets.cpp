// Wide rows with quotes: the tickets of each team and status, and the hours spent on them.
#include <quern/quern.h>

struct Ticket {
  quern::Str team;
  quern::Str status;
  quern::Decimal hours;
};

int main(int argc, char** argv) {
  return quern::run(argc, argv, [](quern::Job& job) {
    job.rows<Ticket>(job.inputs(), {"team", "status", "hours"})
        .key_by([](const Ticket& ticket) { return std::pair(ticket.team, ticket.status); })
        .aggregate(quern::count(), quern::sum(&Ticket::hours))
        .write("team", "status", "tickets", "hours");
  });
}
