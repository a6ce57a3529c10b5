// Weka's side of cobweb.py. Usage: java cobweb_weka.java TRAINING_ROWS < table (as for cobweb.cpp)
import java.lang.management.ManagementFactory;
import java.util.Scanner;
import weka.clusterers.Cobweb;
import weka.core.Attribute;
import weka.core.FastVector;
import weka.core.Instance;
import weka.core.Instances;

class CobwebWeka {
  static double microseconds() {
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() / 1e3;
  }

  static Instances readTable() {
    Scanner in = new Scanner(System.in);
    int attributes = in.nextInt();
    int rows = in.nextInt();
    FastVector schema = new FastVector();
    for (int attribute = 0; attribute < attributes; attribute++) {
      FastVector values = new FastVector();
      for (int count = in.nextInt(); values.size() < count; ) values.addElement("v" + values.size());
      schema.addElement(new Attribute("a" + attribute, values));
    }
    Instances table = new Instances("table", schema, rows);
    while (table.numInstances() < rows) {
      double[] row = new double[attributes];
      for (int attribute = 0; attribute < attributes; attribute++) {
        int value = in.nextInt();
        row[attribute] = value == 65535 ? Instance.missingValue() : value;
      }
      table.add(new Instance(1, row));
    }
    return table;
  }

  public static void main(String[] arguments) throws Exception {
    Instances table = readTable();
    int training = Integer.parseInt(arguments[0]);
    int last = table.numAttributes() - 1;
    Instances queries = new Instances(table, training, table.numInstances() - training);
    for (int row = 0; row < queries.numInstances(); row++) queries.instance(row).setMissing(last);

    // The best round counts, so the earlier ones warm up the compiler.
    double insert = Double.MAX_VALUE;
    double retrieve = Double.MAX_VALUE;
    Cobweb tree = null;
    double began = microseconds();
    for (int round = 0; round < 3 || microseconds() - began < 2e6; round++) {
      tree = new Cobweb();
      double start = microseconds();
      for (int row = 0; row < training; row++) tree.updateClusterer(table.instance(row));
      insert = Math.min(insert, (microseconds() - start) / training);
      tree.updateFinished();
      start = microseconds();
      for (int row = 0; row < queries.numInstances(); row++) tree.clusterInstance(queries.instance(row));
      retrieve = Math.min(retrieve, (microseconds() - start) / queries.numInstances());
    }

    // Weka predicts nothing itself, so a cluster stands for the commonest class of the training rows that reach it.
    double[][] votes = new double[tree.numberOfClusters()][table.attribute(last).numValues()];
    for (int row = 0; row < training; row++) {
      votes[tree.clusterInstance(table.instance(row))][(int) table.instance(row).value(last)]++;
    }
    double right = 0;
    for (int row = 0; row < queries.numInstances(); row++) {
      int predicted = weka.core.Utils.maxIndex(votes[tree.clusterInstance(queries.instance(row))]);
      if (predicted == table.instance(training + row).value(last)) right++;
    }
    System.out.println("insert_us " + insert + "\nretrieve_us " + retrieve);
    System.out.println("accuracy " + right / queries.numInstances());
  }
}
