<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property><name>mapreduce.framework.name</name><value>yarn</value></property>
  <property>
    <name>mapreduce.application.classpath</name>
    <value>${yarn.application.classpath}</value>
  </property>
  <property><name>mapreduce.jobhistory.address</name><value>{{master}}:10020</value></property>
  <property>
    <name>mapreduce.jobhistory.admin.address</name>
    <value>{{master}}:10033</value>
  </property>
  <property>
    <name>mapreduce.jobhistory.webapp.address</name>
    <value>{{master}}:19888</value>
  </property>
  <property><name>mapreduce.shuffle.port</name><value>0</value></property>
  <property>
    <name>mapreduce.client.submit.file.replication</name>
    <value>${dfs.replication}</value>
  </property>

  <!-- Tasks keep the optimising compiler; a job's master only coordinates. -->
  <property><name>mapreduce.map.memory.mb</name><value>{{task_mib}}</value></property>
  <property><name>mapreduce.reduce.memory.mb</name><value>{{task_mib}}</value></property>
  <property>
    <name>mapreduce.map.java.opts</name>
    <value>-XX:+UseSerialGC -XX:-UsePerfData</value>
  </property>
  <property>
    <name>mapreduce.reduce.java.opts</name>
    <value>${mapreduce.map.java.opts}</value>
  </property>
  <property>
    <name>yarn.app.mapreduce.am.resource.mb</name>
    <value>{{job_master_mib}}</value>
  </property>
  <property>
    <name>yarn.app.mapreduce.am.command-opts</name>
    <value>-Xmx512m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData</value>
  </property>

  <!-- As in jvm.options. These stay when a job sets its own options. -->
  <property>
    <name>yarn.app.mapreduce.am.admin-command-opts</name>
    <value>--enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow</value>
  </property>
  <property>
    <name>mapreduce.admin.map.child.java.opts</name>
    <value>${yarn.app.mapreduce.am.admin-command-opts} -Djava.net.preferIPv4Stack=true -Dhadoop.metrics.log.level=WARN</value>
  </property>
  <property>
    <name>mapreduce.admin.reduce.child.java.opts</name>
    <value>${mapreduce.admin.map.child.java.opts}</value>
  </property>

  <!-- With few cores, a waiting reducer or a second attempt only takes one from a map. -->
  <property><name>mapreduce.job.reduce.slowstart.completedmaps</name><value>1.0</value></property>
  <property><name>mapreduce.map.speculative</name><value>false</value></property>
  <property><name>mapreduce.reduce.speculative</name><value>false</value></property>

  <!-- Poll often: a job waits on each of these. -->
  <property>
    <name>yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms</name>
    <value>100</value>
  </property>
  <property><name>mapreduce.client.completion.pollinterval</name><value>100</value></property>
  <property><name>mapreduce.client.progressmonitor.pollinterval</name><value>100</value></property>

  <!-- Give up on a lost host in seconds, and make room to run its maps again. -->
  <property><name>mapreduce.reduce.shuffle.connect.timeout</name><value>5000</value></property>
  <property><name>mapreduce.reduce.shuffle.read.timeout</name><value>15000</value></property>
  <property><name>mapreduce.reduce.shuffle.retry-delay.max.ms</name><value>2000</value></property>
  <property>
    <name>mapreduce.job.reducer.unconditional-preempt.delay.sec</name>
    <value>5</value>
  </property>
  <property>
    <name>yarn.app.mapreduce.client-am.ipc.max-retries-on-timeouts</name>
    <value>1</value>
  </property>

  <!-- Hadoop shuns hosts, not workers, and the workers may all be on one. -->
  <property>
    <name>yarn.app.mapreduce.am.job.node-blacklisting.enable</name>
    <value>false</value>
  </property>
</configuration>
